### Parqués.

## El tablero

# En las fichas, una letra por color en orden de juego.
parques-letters = RVAZMNCS
parques-home = cielo
parques-safe = seguro
parques-marked = no comió: se puede soplar
parques-burst = aquí comieron, soplaron o quemaron una ficha
parques-pile = varias fichas de un color
parques-standing = cárcel { $jailed }, cielo { $home }

## Lo que hace una jugada. Cada frase sigue al nombre de quien la hace.

parques-journey = de { $from } a { $to }
parques-journey-home = de { $from } al cielo
parques-rolls-double = saca pares de { $die }
parques-rolls = saca { $high } y { $low }
parques-rolls-one = saca { $die }
parques-moves = mueve { $journeys }
parques-frees = pasa { $tokens } { $tokens ->
        [one] ficha
       *[other] fichas
    } de la cárcel a la salida
parques-crowns = corona la ficha de la casilla { $place } por sacar tres pares seguidos
parques-burns = quema la ficha de la casilla { $place }, que va a la cárcel por sacar tres pares seguidos
parques-huffs = le sopla al { $colour } la ficha de la casilla { $place }
parques-waives = no sopla
parques-passes = pasa
parques-capturing = { $deed }, y se come { $victims }
parques-victims = { $tokens ->
        [one] una ficha
       *[other] { $tokens } fichas
    } del { $colour } en la casilla { $place }
parques-missing = { $deed }, y no come pudiendo hacerlo

