### Parquet.

## El tablero

parquet-goal = meta del { $colour }
parquet-tile = baldosa
parquet-void = hueco
parquet-stack = pila, con su altura
parquet-standing = pila: { $stacked } de { $needed }

## Lo que hace una jugada. Cada frase sigue al nombre de quien la hace.

parquet-steps = avanza de { $from } a { $to }
parquet-leaps = salta de { $from } a { $to }
parquet-slides = desliza la baldosa de { $from } a { $to }
parquet-passes = pasa
parquet-swaps = pide el cambio: los jugadores intercambian colores
parquet-stacking = { $deed }, y apila
parquet-unstacking = { $deed }, y sale de su pila
parquet-voiding = { $deed }, y deja un hueco en una meta

## Lo que dice un informe de cada opción que se cambia, y de cada suceso

parquet-option-size = tablero de { $value } por { $value } casillas
parquet-option-piece-rows = { $value } { $value ->
        [one] fila
       *[other] filas
    } de fichas por jugador
parquet-option-stack = gana una pila de { $value }
parquet-option-stack-first = el primer jugador necesita una pila de { $value }
parquet-option-stack-second = el segundo jugador necesita una pila de { $value }
parquet-option-leaps =
    .no-backward = no se salta hacia atrás
    .forward = solo se salta hacia la meta
    .none = no se salta
parquet-option-leap-over =
    .own = solo se salta sobre fichas propias
    .opponent = solo se salta sobre fichas del rival
parquet-option-stacked =
    .locked = una ficha en su meta no se vuelve a mover
parquet-option-own-corner =
    .closed = una ficha nunca entra a su propia esquina
parquet-option-corner-tiles =
    .fixed = las baldosas de las dos metas no se deslizan
parquet-option-no-return =
    .off = se puede devolver enseguida una ficha o una baldosa
parquet-option-half-turn =
    .play = quien solo puede hacer medio turno lo hace
parquet-option-order =
    .piece-first = en cada turno va primero la ficha
    .tile-first = en cada turno va primero la baldosa
parquet-option-first-turn =
    .slide = en el primer turno solo se desliza una baldosa
    .move = en el primer turno solo se mueve una ficha
parquet-option-equaliser =
    .on = ambos juegan los mismos turnos, así que puede haber empate
parquet-option-swap =
    .on = tras el primer turno, el segundo jugador puede cambiar de color
parquet-option-head-start = el segundo jugador empieza con una ficha del borde { $value } { $value ->
        [one] casilla
       *[other] casillas
    } más adelante
parquet-layout =
    .open-centre = los huecos quedan a los lados, y el centro libre
    .open-sides = solo quedan los huecos del centro
    .closed-sides = toda la fila del medio es de huecos
parquet-event =
    .step = avances
    .leap-forward = saltos adelante
    .leap-sideways = saltos de lado
    .leap-backward = saltos atrás
    .slide = baldosas deslizadas
    .pass = turnos pasados
    .stack = fichas apiladas
    .unstack = fichas desapiladas
    .goal-void = huecos en una meta
    .swap = cambios de color

