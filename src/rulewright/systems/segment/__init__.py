"""Segment: a clock with no turns, Dodge before Body, and many feats. See docs/segment.md."""
