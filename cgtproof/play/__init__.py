"""Playing against a certificate.

`setup` turns a theorem and values for its variables into games that one side wins (`games`).
`match` plays one in real positions (`position`), by following the certificate's rows (`strategy`).
"""
