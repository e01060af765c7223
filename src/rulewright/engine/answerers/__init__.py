"""Who answers the rolls and decisions that rules ask for."""
