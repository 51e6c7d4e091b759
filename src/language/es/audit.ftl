### La auditoría de los registros de un sitio.

audit-title = Auditoría de { games }
audit-question-dice = ¿Los dados están cargados?
audit-question-wins = ¿Tiene ventaja algún color o quien empieza?
audit-usual = cosa del azar
audit-unusual = más que azar
audit-rules = ¿Se cumplieron las reglas?
audit-conduct = Se revisó cada jugada de { games }. { $violating ->
        [0] Ninguna incumplió las reglas.
        [one] Una partida incumplió una regla, y de ella solo cuentan los tiros anteriores.
       *[other] { $violating } partidas incumplieron alguna regla, y de ellas solo cuentan los tiros anteriores.
    }
audit-unreadable = { $count ->
        [one] No se pudo leer un registro
       *[other] No se pudieron leer { $count } registros
    }.
audit-unfinished = { $count ->
        [one] Una partida quedó
       *[other] { $count } partidas quedaron
    } sin terminar.
audit-dialect = Las partidas no cuadraban con las reglas declaradas, y se revisaron con las reglas de la casa que mejor cuadran.
audit-sure =
    El puro azar da una falsa alarma, en cada pregunta, a lo sumo en el { $level } de las auditorías. Esta página solo
    habla de las partidas que están en los registros recibidos.
audit-cut = Los registros traen más jugadores o reglamentos de los que se pueden distinguir, y los últimos quedan por fuera.
audit-plot-caption = La barra muestra dónde puede estar la cifra real. Si cruza el cero, no hay nada raro.

## Los dados

audit-section-dice = Los dados
audit-dice-fair = No hay señales de que los dados estén cargados.
audit-dice-biased = Los dados no son justos.
audit-dice-unknown = Todavía no se puede juzgar los dados.
audit-rolls = { $rolls } { $rolls ->
        [one] tiro
       *[other] tiros
    }
audit-dice-few = Los registros solo traen { audit-rolls }.
audit-dice-pass = En { audit-rolls }, pasaron { $tests ->
        [one] la única prueba para la que alcanzaron los tiros
       *[other] las { $tests } pruebas
    }.
audit-dice-faults = En { audit-rolls }, el azar no explica { $faults }.
audit-bias = { $aspect ->
        [faces] las caras que salieron
        [doubles] cuántos pares salieron
       *[serial] cómo un tiro siguió a otro
    } para { $who }
audit-everyone = todos los jugadores
audit-dice-reach =
    Si una cara saliera el { $share } de las veces, en vez del { $fair }, lo más probable es que se hubiera notado. Un
    sesgo menor podría pasar inadvertido.
audit-face = cara { $face }
audit-doubles = pares
audit-plot-dice = Cuánto salió cada cara
audit-plot-dice-unit = puntos por encima o por debajo del { $fair } de unos dados justos
audit-tests = Cada prueba se hace con todos los tiros juntos, y con los de cada color por aparte.
audit-test = { $aspect ->
        [faces] ¿Todas las caras salen por igual?
        [doubles] ¿Salen pares en uno de cada seis tiros?
       *[serial] ¿Cada tiro es independiente del anterior?
    }
audit-table-result = resultado
audit-table-came = cuánto salió
audit-table-fair = con dados justos
audit-table-whose = quién tira
audit-table-test = prueba

## Las victorias

audit-section-wins = Victorias por turno y por color
audit-wins-even = No se ve que algún color o turno gane más de lo que le dan las reglas.
audit-wins-uneven = Las victorias no se reparten como lo harían las reglas por sí solas.
audit-wins-few = Se terminaron muy pocas partidas para saber si alguien tiene ventaja.
audit-wins-claim = { $who } ganó el { $share } de las partidas, y las reglas dan { $expected }.
audit-starts = Quién empieza no se deja al azar: { $who } empezó el { $share } de las partidas.
audit-wins-reach =
    Con { games }, un porcentaje de victorias se conoce con un margen de ± { points }. Ganar también depende de la
    habilidad, así que el reparto es desigual si los mejores jugadores suelen escoger el mismo color.
audit-wins =
    Las reglas mismas pueden favorecer a un turno o a un color. Lo que dan se midió con jugadores de computador y las
    mismas reglas, tanto moviendo al azar como jugando con cierta habilidad. Solo cuentan las partidas que alguien ganó.
audit-table-of = { $game }, { games }: { $rules }
audit-table-wins = victorias
audit-table-expected = las reglas dan
audit-won = { $wins } { $wins ->
        [one] victoria
       *[other] victorias
    }
audit-plot-wins-unit = puntos por encima o por debajo de lo que dan las reglas entre jugadores hábiles

## La suerte

audit-section-luck = La suerte de cada jugador
audit-luck =
    Cada tiro, sea de quien sea, sube o baja la probabilidad de ganar de un jugador frente a un tiro promedio. La suerte
    es la suma en todas sus partidas: +2 quiere decir que los dados le valieron unas dos victorias más de lo normal. Es
    un cálculo aproximado, y con dados justos siempre hay jugadores con más suerte que otros.
audit-luck-more = { $count ->
        [one] No aparece un jugador
       *[other] No aparecen { $count } jugadores
    } con menos partidas.
audit-table-player = jugador
audit-table-luck = suerte, en victorias
