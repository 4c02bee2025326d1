"""Unseen cards: the clues to where they lie, and deals that fit.

A detective serves the validator, which wants proof, and so searches. A sampling serves engines,
which want every deal that fits to be equally likely, and so counts.
"""
