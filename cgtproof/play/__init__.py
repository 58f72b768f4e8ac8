"""Playing against a certificate.

`arena` turns a theorem and values for its variables into contests: games that one side wins.
`match` plays one in real positions (`pieces`), by following the certificate's rows (`hands`).
"""
