"""Character Points: what they buy between fights, and in them."""
