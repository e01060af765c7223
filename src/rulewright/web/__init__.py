"""The web app and its JSON API. `rulewright serve` runs them, and docs/web.md is their manual."""
