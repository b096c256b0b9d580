"""Sequences of jobs and questions that more than one screen or key sets off."""
