"""The routes, a module for each feature. They read a request, ask the transactions, and write the answer."""
