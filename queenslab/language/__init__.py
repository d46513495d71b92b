"""The modelling language: expressions, rules, boards and the model that holds them."""
