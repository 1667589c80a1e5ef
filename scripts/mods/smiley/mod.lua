-- For circles: a reskin. The circle.png beside this file replaces the scene's.
return { name = "smiley", version = "1.0.0", description = "The circles get faces." }
