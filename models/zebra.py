from typing import Any

from queenslab import Model, all_different


def build() -> Model:
    """The zebra puzzle: from fourteen clues about five houses in a row, who keeps the zebra?"""
    model = Model()
    colour = model.array("colour", 5, ["red", "green", "ivory", "yellow", "blue"])
    owner = model.array("owner", 5, ["English", "Spanish", "Ukrainian", "Norwegian", "Japanese"])
    smoke = model.array("smoke", 5, ["OldGold", "Kools", "Chesterfield", "Lucky", "Parliament"])
    drink = model.array("drink", 5, ["coffee", "tea", "milk", "juice", "water"])
    pet = model.array("pet", 5, ["dog", "snails", "fox", "horse", "zebra"])
    model.require("all differ", map(all_different, [colour, owner, smoke, drink, pet]))

    model.require("English in red", (owner == "English") == (colour == "red"))
    model.require("Spanish has dog", (owner == "Spanish") == (pet == "dog"))
    model.require("coffee in green", (drink == "coffee") == (colour == "green"))
    model.require("Ukrainian has tea", (owner == "Ukrainian") == (drink == "tea"))
    model.require("green right of ivory", left_of(colour == "ivory", colour == "green"))
    model.require("OldGold has snails", (smoke == "OldGold") == (pet == "snails"))
    model.require("Kools in yellow", (smoke == "Kools") == (colour == "yellow"))
    model.require("milk in the middle", drink[2] == "milk")
    model.require("Norwegian first", owner[0] == "Norwegian")
    model.require("Chesterfield by fox", beside(smoke == "Chesterfield", pet == "fox"))
    model.require("Kools by horse", beside(smoke == "Kools", pet == "horse"))
    model.require("Lucky has juice", (smoke == "Lucky") == (drink == "juice"))
    model.require("Japanese has Parliament", (owner == "Japanese") == (smoke == "Parliament"))
    model.require("Norwegian by blue", beside(owner == "Norwegian", colour == "blue"))
    return model


def left_of(a: Any, b: Any) -> Any:
    """`a` holds for some house, and `b` for the next."""
    return (a[:-1] & b[1:]).any()


def beside(a: Any, b: Any) -> Any:
    return left_of(a, b) | left_of(b, a)
