### The first screen of a balance report. All of it comes to about sixty words, so each word here has a price.

## The verdict

headline-verdict = { $verdict } { $scope }: { $standing }.
headline-written = as written
headline-for = for { $players } players
headline-with = with { $rules }
headline-with-first = with the first rules pictured
headline-tables = { $verdict } { headline-for }.
headline-cases = { $verdict } in { $count } other { $count ->
        [one] case
       *[other] cases
    }.
headline-share = { $who } wins { $share } of { $draws ->
        [yes] undrawn games
       *[no] games
    }, { $lead ->
        [chance] but that may be chance
        [close] close to an even { $even }
       *[clear] against an even { $even }
    }

## What to do

headline-keep = keep the rules.
headline-keep-unbeaten = keep the rules: no change tried is clearly fairer.
headline-keep-undone = try a rule against the best opening, which wins too often.
headline-wait = keep the rules: nothing shows that they need a change.
headline-look = look for a change: this study tried none.
headline-none-found = try ideas of your own: we found no repair among { $count } { $count ->
        [one] change
       *[other] changes
    }.
headline-more-turns = let the games run longer: too few finished.
headline-nothing = relax your limits on length or skill: no variant meets them.
headline-change = { $urge ->
        [make] make this change
        [try] try this change
        [limits] to meet your limits, change this
       *[best] keep looking. The best change yet
    }: { $change }.
headline-pictured = the one marked in the picture
headline-first-case = in the first case
headline-then = { $who } then wins { $share }.
headline-length = games take { $minutes }.
headline-length-same = games still take { $minutes }.
headline-length-change = games get { $part } { $way ->
        [longer] longer
       *[shorter] shorter
    }: { $minutes }.
headline-more = more advice follows.

## How sure

headline-sure = How sure?
headline-certainty = { $firmness ->
        [fair] The change tested fair.
        [fairer] Clearly fairer, not yet proven fair.
        [unproven] The change is not yet proven fair.
        [undone] One opening still wins too often.
        [unfair] Even with it, the game is unfair.
        [refuted] A second check found it unfair.
        [edge] It is too near the limit to call.
        [games] It needs more games to be sure.
        [learners] Not sure: our strongest players disagree.
        [unfinished] Unfinished games could overturn this.
        [one-learner] Not sure: only one trained player was tried.
       *[settled] At least 95% sure.
    } { $caveat ->
        [yields] Computers played, and often had to lift a restriction.
        [random] Computers played at random; people may differ.
        [cautions] Computers played; see the cautions in the full answer.
        [weak-unfair] Computers played; weaker ones found it unfair.
        [weak-fair] Computers played; weaker ones found it fair.
       *[none] Computers played; people may differ.
    }

## The picture

headline-advised = → { $rules }
headline-caption = Each bar is a likely range. Wholly inside the band is fair.
