"""Released Python names that have moved or retired. The product never imports this."""
