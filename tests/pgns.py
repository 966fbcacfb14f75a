"""Made-up games whose openings and results are known."""

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"
ENGLISH_ATTACK = f"{NAJDORF} 6. Be3"
DRAGON = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 g6"
FRENCH = "1. e4 e6 2. d4 d5"
DUTCH = "1. d4 f5"
LONG = f"{ENGLISH_ATTACK} e5 7. Nb3 Be6 8. f3 Be7 9. Qd2 O-O 10. O-O-O Nbd7 11. g4 b5"
FRIED_LIVER = (
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d5 5. exd5 Nxd5 6. Nxf7 Kxf7 7. Qf3+ Ke6 8. Nc3 Nb4 "
    "9. O-O c6"
)
WITH_NOTES = (
    "1. e4 { [%eval 0.18] [%clk 0:03:00] } 1... e5 { [%eval 0.21] } 2. Nf3 Nc6 3. Bc4 Nf6 "
    "4. Ng5 d5 5. exd5 Nxd5?! { Na5 was best. } { [%eval 0.85] } "
    "(5... Na5 6. Bb5+ c6 (6... Bd7 7. Qe2) 7. dxc6 bxc6) 6. Nxf7 Kxf7 7. Qf3+ $1 Ke6 8. Nc3 "
    "Nb4 { [%eval 1.0] } 9. O-O?? { [%eval -0.5] [%csl Gd5][%cal Gc3d5] Too slow. } 9... c6"
)


def pgn(moves, result="*", **tags):
    header = "".join(f'[{name} "{value}"]\n' for name, value in {**tags, "Result": result}.items())
    return f"{header}\n{moves} {result}\n\n"


# Zoë scores 3½ from 7 finished games, and loses twice with Black in the Najdorf.
SEASON = [
    pgn(NAJDORF, "1-0", White="Ann", Black="Zoë", Date="2024.01.10", Event="Winter Open"),
    pgn(ENGLISH_ATTACK, "1-0", White="Bo", Black="Zoë", Date="2024.02.10"),
    pgn(DRAGON, "0-1", White="Ann", Black="Zoë", Date="2024.03.10"),
    pgn(NAJDORF, "1-0", White="Zoë", Black="Bo", Date="2024.04.10"),
    pgn(FRENCH, "1/2-1/2", White="Zoë", Black="Ann", Date="2024.05.10"),
    pgn(FRENCH, "1-0", White="Zoë", Black="Cy", Date="2024.06.??"),
    pgn(DUTCH, "0-1", White="Zoë", Black="Cy", Date="2023.12.31", UTCTime="23:59:59"),
    pgn(DUTCH, "*", White="Zoë", Black="Bo", Date="????.??.??"),
    pgn("1. e4 e5 2. Ke3", "1-0", White="Ann", Black="Bo", Date="2024.07.10"),
    pgn("1. e4 e6", "0-1", White="Bo", Black="Cy", Date="2024.08.10", Variant="Atomic"),
]
