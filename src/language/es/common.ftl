### Palabras comunes a las páginas y los informes, en español de Colombia.

list = { $first } y { $last }
percent = { $number }{ "\u00A0" }%
turns = { $turns } { $turns ->
        [one] turno
       *[other] turnos
    }
colour =
    .red = rojo
    .green = verde
    .yellow = amarillo
    .blue = azul
    .purple = morado
    .orange = naranja
    .cyan = celeste
    .pink = rosado

