### Words that pages and reports share. The syntax is Fluent's: https://projectfluent.org

list = { $first } and { $last }
percent = { $number }%
turns = { $turns } { $turns ->
        [one] turn
       *[other] turns
    }
colour =
    .red = red
    .green = green
    .yellow = yellow
    .blue = blue
    .purple = purple
    .orange = orange
    .cyan = cyan
    .pink = pink

