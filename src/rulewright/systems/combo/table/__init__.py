"""What only people do or ask for. No tactic does, so none of it is compiled."""
