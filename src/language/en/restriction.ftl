### A restriction in words. Each game says what it forbids, under GAME-deed.

forbid-anyone = no one may { $deeds }
forbid-player = { $player } may not { $deeds }
forbid-neither = { $first } or { $last }
forbid-either = { $first } or { $last }
forbid-after = { $rule } if they used their previous turn to { $deeds }
forbid-unknown = make the play “{ $name }”
forbid-count = { $count ->
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
        [10] ten
       *[other] { $count }
    }

## When, by the player's own turns or by those of the whole game

forbid-at-first = { $rule } in { $turns }
forbid-later = { $rule } after { $turns }
forbid-first-turns = { forbid-whose } first { $count ->
        [one] turn
       *[other] { forbid-count } turns
    }
forbid-between = { $rule } on { forbid-whose } turns { $first } to { $last }
forbid-once = { $rule } on { forbid-whose } { $turn ->
        [2] second turn
        [3] third turn
        [4] fourth turn
        [5] fifth turn
       *[other] turn number { $turn }
    }
forbid-whose = { $whose ->
        [own] their
       *[game] the game’s
    }
