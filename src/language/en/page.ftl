### The replay page.

page-default-rules = { $game }, default rules
page-of-run = { $game }: game { $index } of seed { $seed }, { $agents }
page-needs-script = This page needs JavaScript to show the game.
page-report = Back to the report
page-failure = This fails after the last step

## What happened

page-start = Start
page-deed = { $player } { $deed }
page-plays = plays { $action }
page-chance = chance gives { $action }
page-won = { $winners } { $count ->
        [one] wins
       *[other] win
    } after { turns }
page-places = { $result }; then { $count ->
        [one] comes
       *[other] come
    } { $others }
page-level = { $one } with { $other }
page-places-open = stopped after { turns }, with places still open: { $winners } { $count ->
        [one] wins
       *[other] win
    }
page-forfeited = { $colour } forfeits ({ $cause }) after { turns }
page-forfeited-late = { $result }; { $colour } forfeits ({ $cause })
page-drawn = drawn after { turns }
page-blocked = blocked after { turns }: no one can play
page-unfinished = unfinished after { turns }: the game stops here with no winner

## The controls

page-step = Step { $step } of { $steps }
page-turn = turn { $turn }
page-steps = Steps
page-slider = Step
page-first = First step
page-back = Step back
page-play = Play
page-pause = Pause
page-forward = Step forward
page-last = Last step
page-zoom = Zoom in on the play
page-actions = Actions
page-key-step = step
page-key-turn = turn
page-key-moment = key moment
page-key-space = Space
page-key-play = play

## Chances, luck and errors

page-chances = Chances of winning
page-luck = luck { $points }
page-error = errors { $points }
page-lucky = Lucky roll: +{ $points } points.
page-unlucky = Unlucky roll: −{ $points } points.
page-slip = It gives up { $points } points against { $better }.
page-luckiest = luckiest rolls
page-worst = worst plays
page-totals =
    Luck is the points of chance that a player’s own rolls gave them, against the average roll. Errors are the points
    that their plays gave up, against the best play.
page-errors-only = Errors are the points of chance that a player’s plays gave up, against the best play.
page-by-model = The judge is a trained model ({ $judge }), and it can be wrong.
page-by-evaluation = The judge is the game’s hand-made evaluation, which can be far off.
page-exchanged = The players exchanged colours, and each is shown by the colour that they ended with.

