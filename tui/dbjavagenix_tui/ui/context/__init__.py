"""The Context screen: questions, suggestions and options."""
