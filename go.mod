module kinduct

go 1.26.0
