### Parqués.

## The board

# On the tokens, a letter for each colour in playing order.
parques-letters = RGYBPOCK
parques-home = home
parques-safe = safe square
parques-marked = missed a capture: can be huffed
parques-burst = captured, huffed or burnt here
parques-pile = a pile of one colour
parques-standing = { $jailed } in jail, { $home } home

## What an action does. Each follows the name of whoever plays it.

parques-journey = { $from } to { $to }
parques-journey-home = { $from } to home
parques-rolls-double = rolls a double { $die }
parques-rolls = rolls { $high } and { $low }
parques-rolls-one = rolls { $die }
parques-moves = moves { $journeys }
parques-frees = frees { $tokens } { $tokens ->
        [one] token
       *[other] tokens
    }
parques-crowns = sends the token on { $place } home for a third double
parques-burns = loses the token on { $place } to jail for a third double
parques-huffs = huffs { $colour }'s token on { $place }
parques-waives = waives the huff
parques-passes = passes
parques-capturing = { $deed }, capturing { $victims }
parques-victims = { $tokens ->
        [one] { $colour }
       *[other] { $tokens } { $colour } tokens
    } on { $place }
parques-missing = { $deed }, missing a capture

