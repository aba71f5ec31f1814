import {
  AmbientLight,
  Box3,
  DirectionalLight,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  Spherical,
  Vector3,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Viewport } from './viewports.ts';

const FIELD_OF_VIEW = 35;
const FIRST_DIRECTION = new Vector3(-0.8, 0.7, 1).normalize();

/** How far the camera starts from the middle, in radii of what it shows. */
const FIRST_DISTANCE = 3.4;

/** The light comes over the viewer's shoulder, so that neighbouring faces differ. */
const LIGHT_DIRECTION = new Vector3(-0.4, 0.7, 1);

export interface ShownModel {
  object: Object3D;
  viewport: Viewport;
}

export interface Move {
  around?: number;
  over?: number;
  scale?: number;
}

interface View {
  scene: Scene;
  light: DirectionalLight;
  viewport: Viewport;
}

function viewOf({ object, viewport }: ShownModel): View {
  const { ambient, direct } = viewport.lighting;
  const light = new DirectionalLight('white', direct);
  return { scene: new Scene().add(object, light, new AmbientLight(ambient)), light, viewport };
}

/** Draws each model in its own viewport through one camera, so their sizes can be compared. */
export class Stage {
  readonly #camera: PerspectiveCamera;
  readonly #controls: OrbitControls;
  readonly #views: View[];
  readonly #resizes = new ResizeObserver(() => this.#draw());

  /** `surface` holds the viewports, and receives pointer events. */
  constructor(surface: HTMLElement, shownModels: readonly ShownModel[]) {
    const bounds = new Box3();
    for (const { object } of shownModels) bounds.expandByObject(object);
    const { center, radius } = bounds.getBoundingSphere(new Sphere());

    this.#views = shownModels.map(viewOf);
    this.#camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, radius / 100, radius * 100);
    this.#camera.position.copy(center).addScaledVector(FIRST_DIRECTION, radius * FIRST_DISTANCE);
    this.#controls = new OrbitControls(this.#camera, surface);
    this.#controls.target.copy(center);
    this.#controls.minDistance = radius / 20;
    this.#controls.maxDistance = radius * 50;
    this.#controls.update();
    this.#controls.saveState();
    this.#controls.addEventListener('change', () => this.#draw());
    this.letWheelZoom(surface === document.activeElement);
    this.#resizes.observe(surface);
  }

  /** While it is off, the wheel scrolls the page past the models. */
  letWheelZoom(isOn: boolean): void {
    this.#controls.enableZoom = isOn;
  }

  /** Turns by two angles, and multiplies the distance by `scale`. */
  move({ around = 0, over = 0, scale = 1 }: Move): void {
    const { position } = this.#camera;
    const { target } = this.#controls;
    const { radius, phi, theta } = new Spherical().setFromVector3(position.sub(target));
    const moved = new Spherical(radius * scale, phi + over, theta + around).makeSafe();
    position.setFromSpherical(moved).add(target);
    this.#controls.update();
  }

  reset(): void {
    this.#controls.reset();
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.#controls.dispose();
    for (const { viewport } of this.#views) viewport.dispose();
  }

  #draw(): void {
    const camera = this.#camera;
    for (const { scene, light, viewport } of this.#views) {
      camera.aspect = viewport.fit();
      // On a narrow screen it is the width that has to hold the model.
      camera.zoom = Math.min(1, camera.aspect);
      camera.updateProjectionMatrix();
      light.position.copy(LIGHT_DIRECTION).applyQuaternion(camera.quaternion);
      viewport.draw(scene, camera);
    }
  }
}
