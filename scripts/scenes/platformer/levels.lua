-- The maps, in the order in which they are played.
-- Each has an object named "start", and one of the class "flag".
return { "level.tmx" }
