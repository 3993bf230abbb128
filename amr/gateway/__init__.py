"""The one way to a model: keys, limits and the budget, and the conversation loop on top of them."""
