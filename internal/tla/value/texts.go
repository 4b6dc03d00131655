package value

// Texts lists the texts of the atoms, in the order of the atoms.
func (n *Names) Texts() []string {
	n.mu.RLock()
	defer n.mu.RUnlock()
	texts := make([]string, len(n.entries))
	for text, s := range n.entries {
		texts[s.str.rank] = text
	}
	return texts
}
