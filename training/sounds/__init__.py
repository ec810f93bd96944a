"""The sounds that hearing learns from: real recordings, synthetic voices and noises."""
