// Sends an old address to its entry. A refresh tag alone would drop the #fragment.

const target = document.currentScript?.dataset.to;
if (target) location.replace(target + location.hash);
