"""Measures speed, memory and accuracy. Run each as `python -m benchmarks.<name>`."""
