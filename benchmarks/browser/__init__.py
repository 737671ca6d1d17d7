"""What is measured in Chromium. Its scripts are in web/tools/benchmarks."""
