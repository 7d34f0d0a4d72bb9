"""Getting a run's results by test name: from the runner itself, or from JUnit XML."""
