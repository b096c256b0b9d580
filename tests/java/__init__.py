"""Generated projects, built with Maven, started and driven over HTTP."""
