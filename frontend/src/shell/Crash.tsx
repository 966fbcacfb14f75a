import { Component, type ReactNode } from "react";
import { Failure } from "../ui";

/** Shows a fault in a page in place of a blank window. */
export class Crash extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    if (!this.state.error) return this.props.children;
    const message = `This page could not be shown: ${this.state.error.message}`;
    return <Failure error={{ message }} retry={() => location.reload()} />;
  }
}
