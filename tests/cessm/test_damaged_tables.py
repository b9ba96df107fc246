import random

import pytest

import gosim_core as gosim

PAIRS = [
    ("TP53", "MDM2"),
    ("CDK1", "CDK2"),
    ("AKT1", "SRC"),
    ("CDK1", "SRC"),
    ("AKT1", "CDK2"),
    ("TP53", "SRC"),
]
REFERENCES = "protein1\tprotein2\tSeqSim\n" + "".join(f"{a}\t{b}\t0.{n}\n" for n, (a, b) in enumerate(PAIRS))
FAMILIES = (
    "gene\tpfam\tec\nCDK1\tPF00069\t2.7.11.22\nCDK2\tPF00069\t2.7.11.22\nSRC\tPF07714;PF00017\t2.7.10.2\n"
)


def damaged(text, seed):
    chance, content = random.Random(seed), bytearray(text.encode())
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(content) + 1)
        content[start : start + chance.choice([0, 1, 5, 60])] = chance.choice(
            [b"", b"\t", b"\n", b'"', b"-", b"1e999", b"\xff"]
        )
    return gosim.Upload("damaged", bytes(content))


@pytest.mark.parametrize("kind", ["references", "families"])
def test_a_damaged_table_gives_a_result_or_our_own_error(example, kind):
    usable = 0
    for seed in range(60):
        try:
            if kind == "families":
                gosim.cessm_references(example, PAIRS, damaged(FAMILIES, seed))
            else:
                result = gosim.cessm_evaluate(
                    example, damaged(REFERENCES, seed), ["vsm", "simui"], aspect="MF"
                )
                assert result.summary
                assert len(result.compare("vsm", "simui", resamples=3))
            usable += 1
        except gosim.GosimError:
            pass
    assert 0 < usable < 60
