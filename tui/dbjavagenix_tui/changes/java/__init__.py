"""What a Java file declares and uses, as far as that file alone can tell."""
