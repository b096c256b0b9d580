"""From the Context to the Plan: which tables a run covers, their texts, and what is held back."""
