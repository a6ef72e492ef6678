"""What the tests and the benchmark need to drive any OpenCL platform."""
