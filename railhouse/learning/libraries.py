"""The heavy libraries that methods import on use."""

from importlib import import_module

# torch's optimisers import _dynamo when the first is made.
_FOR_TRAINING = ("sklearn.cluster", "sklearn.linear_model", "xgboost", "torch._dynamo")


def import_for_training() -> None:
    """Before methods run side by side: a thread can be handed a package that another has only half imported."""
    for name in _FOR_TRAINING:
        import_module(name)
