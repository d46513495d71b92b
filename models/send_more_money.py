from queenslab import Model, all_different


def build() -> Model:
    """SEND + MORE = MONEY, where each letter is a different digit."""
    model = Model()
    # Declared from the right, as the sum is worked, so a search can check each column early.
    d, e, y = (model.variable(letter, range(10)) for letter in "DEY")
    carry1 = model.variable("carry1", range(2))
    n, r = (model.variable(letter, range(10)) for letter in "NR")
    carry2 = model.variable("carry2", range(2))
    o = model.variable("O", range(10))
    carry3 = model.variable("carry3", range(2))
    s, m = (model.variable(letter, range(10)) for letter in "SM")

    model.require("different digits", all_different(s, e, n, d, m, o, r, y))
    model.require("no leading zero", s != 0, m != 0)
    model.require("units", d + e == y + 10 * carry1)
    model.require("tens", carry1 + n + r == e + 10 * carry2)
    model.require("hundreds", carry2 + e + o == n + 10 * carry3)
    model.require("thousands", carry3 + s + m == o + 10 * m)
    model.task(answer=[s, e, n, d, m, o, r, y])
    return model
