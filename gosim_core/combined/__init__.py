"""One score from all three aspects, learnt from labelled pairs."""
