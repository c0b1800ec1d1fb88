"""The jobs that the CLI, the dashboard and `import tenbin` share."""
