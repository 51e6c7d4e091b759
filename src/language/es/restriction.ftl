### Una restricción en palabras. Cada juego dice lo que se prohíbe, en JUEGO-deed.

forbid-anyone = nadie puede { $deeds }
forbid-player = { $player } no puede { $deeds }
forbid-neither = { $first } ni { $last }
forbid-either = { $first } o { $last }
forbid-after = { $rule } si usó su turno anterior para { $deeds }
forbid-unknown = hacer la jugada «{ $name }»
forbid-count = { $count ->
        [2] dos
        [3] tres
        [4] cuatro
        [5] cinco
        [6] seis
        [7] siete
        [8] ocho
        [9] nueve
        [10] diez
       *[other] { $count }
    }

## Cuándo, según los turnos del jugador o los de toda la partida

forbid-at-first = { $rule } en { $turns }
forbid-later = { $rule } tras { $turns }
forbid-between = { $rule } { $whose ->
        [own] en sus turnos { $first } a { $last }
       *[game] en los turnos { $first } a { $last } de la partida
    }
forbid-once = { $rule } { $whose ->
        [own] en su turno número { $turn }
       *[game] en el turno { $turn } de la partida
    }
forbid-first-turns = { $count ->
        [one] { $whose ->
                [own] su primer turno
               *[game] el primer turno de la partida
            }
       *[other] { $whose ->
                [own] sus primeros { forbid-count } turnos
               *[game] los primeros { forbid-count } turnos de la partida
            }
    }
