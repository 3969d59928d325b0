"""Steps of a procedure, with the faces that the server will roll for them."""


def do(scene, action, *faces, **args):
    scene.will_roll(*faces)
    scene.act(action, **args)


def say(scene, choice, *faces):
    scene.will_roll(*faces)
    scene.answer(choice=choice)
