"""What the pages ask for. Each answer is a function of the site and the request's fields."""
