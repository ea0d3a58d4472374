% Which packages does one pull in, and can it be built?
%? needs(editor, compression)
%? needs(browser, maths)
%? buildable(viewer)

:- table needs/2.

depends(editor, toolkit).
depends(editor, spelling).
depends(toolkit, fonts).
depends(toolkit, images).
depends(images, compression).
depends(fonts, toolkit).
depends(browser, network).
depends(network, ciphers).
depends(ciphers, numbers).
depends(numbers, maths).
depends(viewer, images).
version(images, 4).
version(compression, 7).
version(toolkit, 2).
oldest_usable(images, 3).
oldest_usable(compression, 7).
oldest_usable(toolkit, 1).

needs(Package, Other) :- depends(Package, Other).
needs(Package, Other) :- needs(Package, Middle), depends(Middle, Other).

recent(Package) :- version(Package, Have), oldest_usable(Package, Want), Have >= Want.

buildable(Package) :- forall(needs(Package, Other), recent(Other)).
