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

