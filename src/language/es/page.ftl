### La página que repite una partida.

page-default-rules = { $game }, reglas escritas
page-of-run = { $game }: partida { $index } de la semilla { $seed }, { $agents }
page-needs-script = Esta página necesita JavaScript para mostrar la partida.
page-report = Volver al informe
page-failure = Esto falla después del último paso

## Lo que pasó

page-start = Inicio
page-deed = el { $player } { $deed }
page-plays = juega { $action }
page-chance = sale { $action }
page-won = { $count ->
        [one] gana
       *[other] ganan
    } { $winners } en { turns }
page-places = { $result }; { $count ->
        [one] sigue
       *[other] siguen
    } { $others }
page-level = { $one } con { $other }
page-places-open = detenida después de { turns }, con puestos por definir: { $count ->
        [one] gana
       *[other] ganan
    } { $winners }
page-forfeited = el { $colour } pierde por abandono ({ $cause }) después de { turns }
page-forfeited-late = { $result }; el { $colour } pierde por abandono ({ $cause })
page-drawn = empate después de { turns }
page-blocked = partida bloqueada después de { turns }: nadie puede jugar
page-unfinished = sin terminar después de { turns }: la partida se detiene aquí, sin ganador

## Los controles

page-step = Paso { $step } de { $steps }
page-turn = turno { $turn }
page-steps = Pasos
page-slider = Paso
page-first = Primer paso
page-back = Paso anterior
page-play = Reproducir
page-pause = Pausar
page-forward = Paso siguiente
page-last = Último paso
page-zoom = Acercar la jugada
page-actions = Jugadas
page-key-step = paso
page-key-turn = turno
page-key-moment = momento clave
page-key-space = Espacio
page-key-play = reproducir

## Probabilidades, suerte y errores

page-chances = Probabilidad de ganar
page-luck = suerte { $points }
page-error = errores { $points }
page-lucky = Tiro de suerte: +{ $points } puntos.
page-unlucky = Mal tiro: −{ $points } puntos.
page-slip = Pierde { $points } puntos frente a { $better }.
page-luckiest = tiros de más suerte
page-worst = peores jugadas
page-totals =
    La suerte son los puntos de probabilidad que le dieron a cada jugador sus propios tiros, frente al tiro promedio.
    Los errores son los puntos que perdió con sus jugadas, frente a la mejor.
page-errors-only = Los errores son los puntos de probabilidad que perdió cada jugador con sus jugadas, frente a la mejor.
page-by-model = El juez es un modelo entrenado ({ $judge }), y se puede equivocar.
page-by-evaluation = El juez es la evaluación hecha a mano para el juego, que puede fallar por mucho.
page-exchanged = Los jugadores cambiaron de color; cada uno aparece con el color con el que terminó.

