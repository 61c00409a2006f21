/* The kiln's messages. A stray " must not hide them. */
void fail(const char *a, const char *b, uint64_t n) {
	die(_("cannot move the pot '%s' "
	      "to the shelf '%s'"), a, b);
	warn(Q_("one cone has melted in chamber %2$s", "%" PRIu64 " cones have melted in chamber %s", n), n, a);
	warn(_("cannot open the damper %s: %s\n"), a, _("jammed by soot"));
	error(_("the glaze %s is too thick for the sprayer.\nThin it with water, and then run\n    kiln spray --tank %s\n"), a, b);
}
