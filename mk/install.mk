# Installing, and the source archive.
