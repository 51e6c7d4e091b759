### La primera pantalla de un informe de equilibrio. Todo suma unas sesenta palabras, así que aquí cada una cuesta.

## El veredicto

headline-verdict = { $verdict } { $scope }: { $standing }.
headline-written = tal como está
headline-for = para { $players } jugadores
headline-with = con { $rules }
headline-with-first = con la primera variante
headline-tables = { $verdict } { headline-for }.
headline-cases = { $verdict } en { $count ->
        [one] otro caso
       *[other] otros { $count } casos
    }.
headline-share = { $who } gana el { $share }{ $draws ->
        [yes] { " " }sin contar empates
       *[no] { "" }
    }{ $lead ->
        [chance] , pero puede ser casualidad
        [close] , cerca de un parejo { $even }
       *[clear] , y lo parejo es { $even }
    }

## Qué hacer

headline-keep = conserve las reglas.
headline-keep-unbeaten = conserve las reglas: ningún cambio probado es claramente más justo.
headline-keep-undone = pruebe una regla contra la mejor apertura, que gana demasiado.
headline-wait = conserve las reglas: nada demuestra que necesiten un cambio.
headline-look = busque un cambio: este estudio no probó ninguno.
headline-none-found = pruebe ideas propias: no hallamos arreglo entre { $count } { $count ->
        [one] cambio
       *[other] cambios
    }.
headline-more-turns = deje que las partidas duren más: terminaron muy pocas.
headline-nothing = afloje sus límites de duración o habilidad: ninguna variante los cumple.
headline-change = { $urge ->
        [make] haga este cambio
        [try] pruebe este cambio
        [limits] para cumplir sus límites, cambie esto
       *[best] siga buscando. Lo mejor hasta ahora
    }: { $change }.
headline-pictured = el señalado en la gráfica
headline-first-case = en el primer caso
headline-then = { $who } ganaría el { $share }.
headline-length = la partida dura { $minutes }.
headline-length-same = sigue durando { $minutes }.
headline-length-change = se { $way ->
        [longer] alarga
       *[shorter] acorta
    } un { $part }: { $minutes }.
headline-more = hay más consejos.

## Qué tan seguro

headline-sure = ¿Es seguro?
headline-certainty = { $firmness ->
        [fair] El cambio resultó justo.
        [fairer] Mejora, pero falta demostrar que sea justo.
        [unproven] Falta demostrar que el cambio sea justo.
        [undone] Una apertura sigue ganando demasiado.
        [unfair] Aun así, el juego es injusto.
        [refuted] Una segunda comprobación lo halló injusto.
        [edge] Queda demasiado cerca del límite para decidir.
        [games] Faltan partidas para saberlo.
        [learners] No: nuestros mejores jugadores no coinciden.
        [unfinished] Las partidas sin terminar podrían voltearlo.
        [one-learner] No: se probó un solo jugador entrenado.
       *[settled] Sí, al menos en un 95{ "\u00A0" }%.
    } { $caveat ->
        [yields] Jugaron computadores, y a menudo se levantó una restricción.
        [random] Jugaron computadores al azar; con personas puede variar.
        [cautions] Jugaron computadores; vea las advertencias del informe.
        [weak-unfair] Jugaron computadores; entre los flojos es injusto.
        [weak-fair] Jugaron computadores; entre los flojos es justo.
       *[none] Jugaron computadores; con personas puede variar.
    }

## La gráfica

headline-advised = → { $rules }
headline-caption = Cada barra es un rango probable. Si cabe en la franja, es justo.
