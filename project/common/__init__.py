"""What the workflow, the experiments and the benchmarks share."""
