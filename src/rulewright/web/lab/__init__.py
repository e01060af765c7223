"""The pages that ask questions: the lab, and dice."""
