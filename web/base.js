// Some hosts serve `lookup/index.html` as `/lookup`, where its relative addresses lead astray. They
// also send `/lookup/` back there, so a redirect would never end.

if (!/\/$|\.html$/.test(location.pathname))
  document.head.append(
    Object.assign(document.createElement("base"), { href: `${location.pathname}/` }),
  );
