"""A day's attrition: encounters in a row, with what each one costs carried over to the next."""
