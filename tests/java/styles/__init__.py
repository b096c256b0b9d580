"""Generated code in small projects that each have a house style of their own."""
