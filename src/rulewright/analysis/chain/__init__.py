"""A fight as a Markov chain: finding its states, and where their probability ends up."""
